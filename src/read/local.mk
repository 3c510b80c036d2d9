libcore_la_SOURCES += \
	src/read/arff.c src/read/arff.h src/read/arff_header.c src/read/arff_words.c \
	src/read/arff_words.h src/read/cells.c src/read/cells.h src/read/classes.c \
	src/read/classes.h src/read/columns.c src/read/dialect.c src/read/fields.c src/read/header.c \
	src/read/idx.c src/read/keys.c src/read/label_file.c src/read/layout.c \
	src/read/level_notes.c src/read/level_notes.h src/read/libsvm.c src/read/libsvm_line.c \
	src/read/libsvm_line.h src/read/lines.c src/read/lines.h src/read/match.c src/read/number.c \
	src/read/number.h src/read/number_run.c src/read/number_run.h \
	src/read/number_groups.h src/read/number_run_avx2.c src/read/number_run_avx512.c \
	src/read/one_hot.c \
	src/read/plain_row.c src/read/qp_read.c src/read/read.c src/read/reader.c src/read/reader.h \
	src/read/sample.c src/read/sample.h src/read/spelling.c src/read/spelling.h \
	src/read/split_row.c src/read/table.c src/read/table.h
