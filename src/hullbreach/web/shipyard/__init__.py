"""The shipyard: forms for designing, importing and refitting ships."""
