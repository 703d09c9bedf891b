"""Starting the site and keeping it going."""
