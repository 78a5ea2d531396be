"""Work that runs outside the page's script, in the server's warm worker processes."""
