"""The log-linear choice that agreement, lifts and forms share."""
