"""What is measured about each candidate (Glass et al., section 4.1)."""
