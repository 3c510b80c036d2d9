libcore_la_SOURCES += \
	src/model/accessors.c src/model/bayes.c src/model/bayes.h src/model/gaussians.c \
	src/model/gaussians.h src/model/kernel.c src/model/kernel.h src/model/linear.c \
	src/model/linear.h src/model/metrics.c src/model/metrics.h src/model/model.h \
	src/model/predict.c src/model/predict.h src/model/predictor.h src/model/threshold.c \
	src/model/type.h
