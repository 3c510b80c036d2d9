libcore_la_SOURCES += \
	src/data/arrays.c src/data/data.c src/data/data.h src/data/dictionary.c src/data/dictionary.h \
	src/data/entries.c src/data/entries.h src/data/folding.c src/data/folding.h \
	src/data/generators.c src/data/growing.c src/data/growing.h src/data/levels.c \
	src/data/levels.h src/data/schema.c src/data/schema.h \
	src/io/cells.c src/io/cells.h src/io/classes.c \
	src/io/columns.c src/io/dialect.c src/io/fields.c src/io/header.c src/io/idx.c \
	src/io/input.c src/io/input.h src/io/json.c src/io/json.h src/io/libsvm.c \
	src/io/libsvm_line.c src/io/libsvm_line.h src/io/lines.c src/io/lines.h src/io/match.c \
	src/io/number.c src/io/number.h src/io/one_hot.c src/io/output.c src/io/output.h \
	src/io/plain_row.c src/io/read.c src/io/reader.c src/io/reader.h src/io/sample.c \
	src/io/sample.h src/io/spelling.c src/io/spelling.h src/io/split_row.c src/io/table.c \
	src/io/table.h src/io/write.c

linclass_SOURCES += src/cli/generate.c

check_PROGRAMS += tests/unit/fast_reading tests/unit/sparse_files tests/unit/tables
dist_check_SCRIPTS += tests/cli/files.sh tests/cli/generate.sh tests/cli/limits.sh tests/cli/locale.sh
EXTRA_DIST += tests/fuzz

fuzz:
	$(srcdir)/tests/fuzz/run.sh
.PHONY: fuzz
