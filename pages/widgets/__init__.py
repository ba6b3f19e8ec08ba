"""What several pages draw alike: the frame, the toolbar, figures, counts, and users' text shown safely."""
