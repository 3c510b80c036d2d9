libcore_la_SOURCES += \
	src/base/clock.h src/base/error.c src/base/error.h src/base/format.c src/base/format.h \
	src/base/option.h src/base/option_table_data.c src/base/option_table_figure.c \
	src/base/option_table_fit.c src/base/option_table_study.c src/base/options.c \
	src/base/options.h src/base/options_data.h src/base/options_figure.h src/base/options_fit.h \
	src/base/options_study.h src/base/pool.c src/base/pool.h src/base/provenance.c \
	src/base/provenance.h src/base/random.h src/base/stop.c src/base/stop.h src/base/text.c \
	src/base/text.h src/base/threads.c src/base/threads.h
