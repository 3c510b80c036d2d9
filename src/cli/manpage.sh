#!/bin/sh
# manpage.sh PROGRAM: prints the man page, made from the program's --help texts.
set -eu
program=$1

# Turns "Heading:" into a heading, and indented lines into tagged paragraphs or examples.
to_roff() {
    sed 's/\\/\\e/g; s/-/\\-/g' | awk -v heading="$1" '
        function close_block() { if (verbatim) print ".fi\n.RE"; verbatim = 0 }
        /^Usage: / { print ".B " substr($0, 8) "\n.PP"; next }
        /^$/ { close_block(); next }
        /^[A-Z].*:$/ {
            title = substr($0, 1, length($0) - 1)
            print heading == "section" ? ".SH " toupper(title) : ".SS " title
            if (title == "Examples") { print ".RS 0\n.nf"; verbatim = 1 }
            next
        }
        verbatim { sub(/^ +/, ""); print "\\&" $0; next }
        /^(  |      )[^ ]/ {
            sub(/^ +/, "")
            gap = index($0, "  ")
            print ".TP\n\\fB" (gap ? substr($0, 1, gap - 1) : $0) "\\fR"
            if (!gap) next
            $0 = substr($0, gap)
        }
        { sub(/^ +/, ""); print "\\&" $0 }
        END { close_block() }'
}

version=$("$program" --version)
cat <<END
.TH LINCLASS 1 "" "$(echo "$version" | sed 1q)" "User Commands"
.ad l
.SH NAME
linclass \\- fit, certify and draw linear classifiers
.SH SYNOPSIS
END
"$program" --help | to_roff section
for command in $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    echo ".SH \"LINCLASS $(echo "$command" | tr '[:lower:]' '[:upper:]')\""
    "$program" "$command" --help | to_roff subsection
done
cat <<'END'
.SH FILES
A path of \- is standard input or output. Output files are written whole or not at all.
.SH SEE ALSO
.BR gnuplot (1),
and the manual in the folder docs of the source.
END
