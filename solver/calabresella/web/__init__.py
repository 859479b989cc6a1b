"""The two ways to run the pages: a server on this computer, or Python inside the browser."""
