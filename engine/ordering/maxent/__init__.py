"""The ordering model `maxent`: weighted constraints."""
