libcore_la_SOURCES += \
	src/classifier/fitter.c src/classifier/fitter.h src/classifier/lda.c \
	src/classifier/logistic.c src/classifier/lsq.c src/classifier/naive_bayes.c \
	src/classifier/perceptron.c src/classifier/probit.c src/classifier/qda.c \
	src/classifier/refit.c src/classifier/svm.c src/classifier/table.c src/classifier/table.h
