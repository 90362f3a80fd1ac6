"""Tools that render Doxygen's XML. What looks like source code there is only Doxygen's summary."""
