"""Documentation on the web: fetching it politely, and fetching only the pages that matter."""
