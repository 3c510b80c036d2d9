libcore_la_SOURCES += \
	src/file/input.c src/file/input.h src/file/json.c src/file/json.h src/file/output.c \
	src/file/output.h src/file/records.c src/file/records.h src/file/sheet.c src/file/sheet.h
