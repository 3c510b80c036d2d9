/* The files of plots/, which the build turns into strings. */
#ifndef LC_FIGURE_TEMPLATES_H
#define LC_FIGURE_TEMPLATES_H

extern const char lc_template_svg[], lc_template_png[], lc_template_pdf[], lc_template_gif[],
    lc_template_text[], lc_template_style[], lc_template_tex[], lc_template_colour[],
    lc_template_grey[], lc_template_dark[];

#endif
