"""From a paper's paragraphs to a corpus of dependency trees."""
