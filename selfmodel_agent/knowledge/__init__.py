"""What it means: people, projects, claims over time, pages and recall."""
