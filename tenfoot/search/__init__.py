"""The search index, made from the rendered pages so that it holds their figures."""
