"""From the findings of all pages to a catalogue: merging, the user's rules, and doubts."""
