"""All that faces a domain expert: the presentation, rating studies, reports and export."""
