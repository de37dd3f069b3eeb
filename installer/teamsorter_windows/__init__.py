"""What the installer and its Start menu entries run. It is copied into the installed Python."""
