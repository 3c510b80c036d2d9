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
