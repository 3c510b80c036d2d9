libcore_la_SOURCES += \
	src/store/model_file.h src/store/model_load.c src/store/model_save.c \
	src/store/schema_json.c src/store/schema_json.h src/store/sweep_file.h \
	src/store/sweep_merge.c src/store/sweep_read.c src/store/sweep_read.h \
	src/store/sweep_write.c
