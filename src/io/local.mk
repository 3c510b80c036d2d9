libcore_la_SOURCES += \
	src/data/arrays.c src/data/data.c src/data/data.h src/data/entries.c src/data/entries.h \
	src/data/schema.c src/data/schema.h \
	src/io/input.c src/io/input.h src/io/json.c src/io/json.h src/io/output.c src/io/output.h
