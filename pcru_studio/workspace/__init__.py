"""The open project, its results, the selection and the background jobs. No Qt."""
