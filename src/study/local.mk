libcore_la_SOURCES += \
	src/study/compare.c src/study/compare.h src/study/default_c.c src/study/external.c \
	src/study/external.h src/study/fingerprint.c src/study/grid.c src/study/grid.h \
	src/study/instance.h src/study/metric.c src/study/metric.h src/study/model_list.c \
	src/study/model_list.h src/study/out_of_fold.c src/study/out_of_fold.h src/study/path.c \
	src/study/path.h src/study/plan.c src/study/plan.h src/study/plan_splits.c \
	src/study/record.c src/study/record.h src/study/schedule.c src/study/setup.c \
	src/study/shares.c src/study/shares.h src/study/shortcut.c src/study/shortcut.h \
	src/study/split.c src/study/split.h src/study/summary.c src/study/summary.h \
	src/study/sweep.c src/study/sweep.h src/study/sweep_new.c
