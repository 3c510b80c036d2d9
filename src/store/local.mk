libcore_la_SOURCES += \
	src/store/gaussians_json.c src/store/judgement.c src/store/kind.h src/store/kind_kernel.c \
	src/store/kind_linear.c src/store/model_file.h src/store/model_load.c src/store/model_save.c \
	src/store/outside.h src/store/outside_liblinear.c src/store/outside_solution.c \
	src/store/outside_trace.c src/store/parts.h src/store/pipeline_json.c \
	src/store/predictor_json.c src/store/schema_json.c src/store/stored.c src/store/stored.h \
	src/store/sweep_details.c src/store/sweep_file.h src/store/sweep_merge.c \
	src/store/sweep_read.c src/store/sweep_read.h src/store/sweep_write.c
