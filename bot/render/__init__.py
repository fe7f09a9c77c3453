"""How things look: numbers in words, pictures and animations."""
