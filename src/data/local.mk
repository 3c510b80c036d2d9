libcore_la_SOURCES += \
	src/data/annotations.c src/data/arrays.c src/data/bumps.c src/data/bumps.h src/data/data.c \
	src/data/data.h src/data/dictionary.c src/data/dictionary.h src/data/digest.c \
	src/data/digest.h src/data/encoding.c src/data/encoding.h src/data/entries.c \
	src/data/entries.h src/data/expansion.c src/data/expansion.h src/data/filling.c \
	src/data/filling.h src/data/folding.c src/data/folding.h src/data/folds.c src/data/folds.h \
	src/data/generate.c src/data/generators.c src/data/generators.h src/data/groups.c \
	src/data/groups.h src/data/growing.c src/data/growing.h src/data/holdout.c src/data/levels.c \
	src/data/levels.h src/data/pipeline.c src/data/pipeline.h src/data/relearning.c \
	src/data/relearning.h src/data/scaling.c src/data/scaling.h src/data/schema.c \
	src/data/schema.h src/data/spreads.c src/data/spreads.h src/data/subset.c src/data/subset.h
