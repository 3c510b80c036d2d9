libcore_la_SOURCES += \
	src/figure/axis.c src/figure/axis.h src/figure/contour.c src/figure/figure.c \
	src/figure/figure.h src/figure/layout.c src/figure/layout.h src/figure/lettering.c \
	src/figure/lettering.h src/figure/process.c src/figure/process.h src/figure/save.c \
	src/figure/script.h src/figure/script_characters.c src/figure/script_data.c \
	src/figure/script_picture.c src/figure/templates.h

# The figures of data and models.
libcore_la_SOURCES += \
	src/figure/captions.c src/figure/geometry.c src/figure/geometry.h src/figure/kind_boundary.c \
	src/figure/kind_directions.c src/figure/kind_evaluation.c src/figure/kind_scores.c \
	src/figure/kind_steps.c src/figure/kind_weights.c src/figure/kinds.h src/figure/plot.c \
	src/figure/scene.c src/figure/scene.h src/figure/scene_model.c src/figure/view.c \
	src/figure/view.h
linclass_SOURCES += src/cli/plot.c

check_PROGRAMS += tests/unit/figure
dist_check_SCRIPTS += tests/cli/gallery.sh tests/cli/plot.sh tests/cli/plot_names.sh

# plots/NAME.gp becomes the string lc_template_NAME.
templates = plots/diverging.gp plots/gif.gp plots/pdf.gp plots/png.gp plots/sequential.gp \
	plots/style.gp plots/svg.gp plots/text.gp
EXTRA_DIST += $(templates) plots/embed.sed
nodist_libcore_la_SOURCES += templates.c
CLEANFILES += templates.c
templates.c: $(templates) plots/embed.sed
	$(AM_V_GEN){ echo '#include "figure/templates.h"'; \
	  for file in $(templates); do \
	    echo "const char lc_template_`basename $$file .gp`[] ="; \
	    sed -f $(srcdir)/plots/embed.sed $(srcdir)/$$file && echo ';' || exit; \
	  done; } >$@.tmp && mv $@.tmp $@

# The gallery and the published values. A build in the source tree also keeps them under build/.
EXTRA_DIST += experiments/gallery.txt experiments/tools $(wildcard $(srcdir)/experiments/*.sh)
figure_folder = $(if $(filter .,$(srcdir)),build/figures,figures)
experiment = LINCLASS='$(abs_builddir)/linclass' FORMAT='$(FORMAT)' bash $(srcdir)/experiments/tools

.PHONY: figures figure mnist reproduce clean-figures
figures: linclass$(EXEEXT)
	@$(experiment)/gallery.sh $(figure_folder)
figure: linclass$(EXEEXT)
	@$(experiment)/gallery.sh $(figure_folder) '$(NAME)'
mnist: linclass$(EXEEXT)
	@$(experiment)/mnist.sh $(figure_folder)
reproduce: linclass$(EXEEXT)
	@$(experiment)/reproduce.sh

clean-local: clean-figures
clean-figures:
	rm -rf $(figure_folder)
