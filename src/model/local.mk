libcore_la_SOURCES += \
	src/model/accessors.c src/model/explain.c src/model/findings.c src/model/findings.h \
	src/model/fit.c src/model/fit.h src/model/inference.c src/model/metrics.c \
	src/model/metrics.h src/model/model.h src/model/part.c src/model/part.h src/model/predict.c \
	src/model/predict.h src/model/qp_result.c src/model/qp_result.h src/model/qp_solve.c \
	src/model/training.c src/model/training.h
