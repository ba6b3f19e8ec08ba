"""A visit: what one visitor has given and chosen, its links, and what the browser keeps of it."""
