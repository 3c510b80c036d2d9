libcore_la_SOURCES += \
	src/study/compare.c src/study/compare.h src/study/default_c.c src/study/external.c \
	src/study/external.h src/study/fingerprint.c src/study/grid.c src/study/grid.h \
	src/study/model_list.c src/study/model_list.h src/study/path.c src/study/path.h \
	src/study/plan.c src/study/plan.h src/study/schedule.c src/study/setup.c src/study/split.c \
	src/study/split.h src/study/summary.c src/study/summary.h src/study/sweep.c \
	src/study/sweep.h
