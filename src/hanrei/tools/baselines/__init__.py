"""For CI: what has changed since an earlier result, and the summaries of a whole run."""
