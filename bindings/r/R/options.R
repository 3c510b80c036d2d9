# R's arguments as the library's options.

# The library's groups of options, by what takes them here. It would ignore the others.
option_groups <- list(
  fit = c("model", "solver", "limits", "report", "seed", "threads", "holdout", "keep_trace"),
  file = c("data", "file", "split"),
  plot = c("figure", "layers", "plot", "seed", "threads")
)

option_table <- function() {
  table <- as.data.frame(t(.Call(C_option_table)))
  names(table) <- c("name", "argument", "default", "group", "help")
  table$name <- chartr("-", "_", table$name)
  table
}

is_used_in <- function(table, uses) {
  groups <- unlist(option_groups[uses])
  table$group %in% groups | table$name %in% groups
}

linclass_options <- function(use = c("fit", "file", "plot")) {
  table <- option_table()
  table <- table[is_used_in(table, match.arg(use, several.ok = TRUE)), ]
  rownames(table) <- NULL
  table
}

# Short where that reads back exactly.
number_text <- function(x) {
  short <- sprintf("%.15g", x)
  ifelse(as.numeric(short) == x, short, sprintf("%.17g", x))
}

# `argument` is the form that the library expects, such as "A=2,B=1" or "LOW:HIGH".
option_text <- function(value, name, argument) {
  if (!is.atomic(value) || anyNA(value)) fail(sprintf("'%s' must be a vector without NA", name))
  if (is.na(argument)) {
    if (!isTRUE(value) && !isFALSE(value)) fail(sprintf("'%s' must be TRUE or FALSE", name))
    return(if (value) NA_character_)
  }
  if (is.matrix(value)) value <- t(value)
  text <- if (is.numeric(value)) number_text(value) else as.character(value)
  if (grepl("=", argument) && !is.null(names(value))) text <- paste0(names(value), "=", text)
  paste(text, collapse = switch(argument, "LOW:HIGH" = ":", WxH = "x", ","))
}

library_options <- function(arguments, uses) {
  table <- option_table()
  given <- names(arguments) %||% character(length(arguments))
  options <- character()
  for (i in seq_along(arguments)) {
    if (given[i] == "") fail("every option needs a name, as in C = 1")
    option <- table[table$name == chartr(".-", "__", given[i]), ]
    if (nrow(option) == 0) {
      fail(sprintf("there is no option '%s'; linclass_options() lists them", given[i]))
    }
    if (!is_used_in(option, uses)) fail(misplaced(option))
    if (is.null(arguments[[i]])) next
    text <- option_text(arguments[[i]], given[i], option$argument)
    if (!is.null(text)) options[chartr("_", "-", option$name)] <- text
  }
  options
}

misplaced <- function(option) {
  places <- c(
    fit = "linclass()", plot = "plot()",
    file = "reading a file; for data in R, use the formula, subset, weights and na.action"
  )
  uses <- Filter(function(use) is_used_in(option, use), names(places))
  sprintf("the option '%s' is for %s", option$name, c(places[uses], "the linclass program")[1])
}

# The library's messages name the program's flags: "--max-iter 5" becomes "max_iter = 5".
with_argument_names <- function(text) {
  for (name in option_table()$name) {
    flag <- sprintf("(?<!\\S)--?%s(?![\\w-])", chartr("_", "-", name))
    text <- gsub(paste0(flag, " (?=\\d)"), paste(name, "= "), text, perl = TRUE)
    text <- gsub(flag, name, text, perl = TRUE)
  }
  text
}
