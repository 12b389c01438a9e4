"""One result as chat text, JSON, a picture or a calendar. The sentences that students read live here."""
