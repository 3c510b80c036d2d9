libcore_la_SOURCES += \
	src/svm/active_set.c src/svm/active_set.h src/svm/pricing.c src/svm/pricing.h \
	src/svm/working_set.c src/svm/working_set.h
