"""What all pages share: words, colours, the display of users' text, and the visitor's state."""
