# Calls of the C library, and the conditions that come back.

ask <- function(what, ...) .Call(C_ask, what, list(..., listen = listen))

listen <- function(kind, text) {
  text <- with_argument_names(text)
  switch(kind,
    note = message(text),
    warning = warn(text),
    error = fail(text)
  )
}

fail <- function(text, class = NULL, ...) {
  stop(errorCondition(text, ..., class = c(class, "linclass_error")))
}

warn <- function(text, class = NULL, ...) {
  warning(warningCondition(text, ..., class = c(class, "linclass_warning")))
}

one_string <- function(value, name) {
  if (!is.character(value) || length(value) != 1 || is.na(value)) {
    fail(sprintf("'%s' must be one string", name))
  }
  value
}

one_path <- function(value, name) path.expand(one_string(value, name))

`%||%` <- function(value, otherwise) if (is.null(value)) otherwise else value
