"""From a location to its pages: files, folders, archives and sites."""
