check_PROGRAMS += \
	tests/unit/figure
dist_check_SCRIPTS += \
	tests/cli/gallery.sh tests/cli/outputs.sh tests/cli/plot.sh tests/cli/plot_names.sh \
	tests/cli/plot_kinds.sh tests/cli/plot_style.sh tests/cli/program.sh tests/cli/layers.sh
