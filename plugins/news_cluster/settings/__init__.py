"""A site's settings as a whole. Only the code that joins the parts of a build sees these."""
