libcore_la_SOURCES += \
	src/figure/axis.c src/figure/axis.h src/figure/box.c src/figure/box.h src/figure/captions.c \
	src/figure/compare_curves.c src/figure/compare_kinds.c src/figure/compare_paths.c \
	src/figure/contour.c src/figure/field.c src/figure/field.h src/figure/figure.c \
	src/figure/figure.h src/figure/geometry.c src/figure/geometry.h src/figure/kind_boundary.c \
	src/figure/kind_directions.c src/figure/kind_evaluation.c src/figure/kind_losses.c \
	src/figure/kind_ranking.c src/figure/kind_response.c src/figure/kind_scores.c \
	src/figure/kind_spread.c src/figure/kind_steps.c src/figure/kind_weights.c \
	src/figure/kinds.h src/figure/latex.c src/figure/latex.h src/figure/latex_files.c \
	src/figure/latex_files.h src/figure/layer.h src/figure/layer_classes.c \
	src/figure/layer_labels.c src/figure/layer_lengths.c src/figure/layer_panels.c \
	src/figure/layer_scores.c src/figure/layers.c src/figure/layers.h src/figure/layout.c \
	src/figure/layout.h src/figure/lettering.c src/figure/lettering.h src/figure/plot.c \
	src/figure/process.c src/figure/process.h src/figure/relief.c src/figure/relief.h \
	src/figure/save.c src/figure/scene.c src/figure/scene.h src/figure/scene_model.c \
	src/figure/script.h src/figure/script_characters.c src/figure/script_data.c \
	src/figure/script_file.c src/figure/script_file.h src/figure/script_picture.c \
	src/figure/study.h src/figure/sweep_box.c src/figure/sweep_curve.c src/figure/sweep_kinds.c \
	src/figure/sweep_path.c src/figure/templates.h src/figure/theme.c src/figure/theme.h \
	src/figure/truth.c src/figure/truth.h src/figure/view.c src/figure/view.h

# plots/NAME.gp becomes the string lc_template_NAME.
templates = plots/colour.gp plots/dark.gp plots/gif.gp plots/grey.gp plots/pdf.gp plots/png.gp \
	plots/style.gp plots/svg.gp plots/tex.gp plots/text.gp
EXTRA_DIST += $(templates) plots/embed.sed
nodist_libcore_la_SOURCES += templates.c
CLEANFILES += templates.c
templates.c: $(templates) plots/embed.sed
	$(AM_V_GEN){ echo '#include "figure/templates.h"'; \
	  for file in $(templates); do \
	    echo "const char lc_template_`basename $$file .gp`[] ="; \
	    sed -f $(srcdir)/plots/embed.sed $(srcdir)/$$file && echo ';' || exit; \
	  done; } >$@.tmp && mv $@.tmp $@
