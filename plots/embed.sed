# Turns each line of a template into a line of a C string.
s/[\\"?]/\\&/g
s/^/    "/
s/$/\\n"/
