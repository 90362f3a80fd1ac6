"""From many sightings of an enum to one declaration, with the best of each."""
