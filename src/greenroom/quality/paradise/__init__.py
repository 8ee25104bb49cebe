"""PARADISE (Walker, Litman, Kamm and Abella 1997): what users' satisfaction depends on."""
