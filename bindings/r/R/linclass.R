# Fitting, and the object that holds a model.

linclass <- function(x, ...) {
  # A named formula may stand anywhere, as after a pipe.
  UseMethod("linclass", if ("formula" %in% names(match.call())) ~. else x)
}

linclass.formula <- function(formula, data, model = "logistic", ..., weights, subset, na.action,
                             contrasts = NULL) {
  call <- match.call()
  framing <- call[c(1, match(c("formula", "data", "weights", "subset", "na.action"), names(call), 0))]
  framing[[1]] <- quote(stats::model.frame)
  framing$drop.unused.levels <- TRUE
  frame <- eval(framing, parent.frame())
  terms <- attr(frame, "terms")
  if (!attr(terms, "intercept")) fail("every model has an intercept; the formula may not remove it")
  if (!is.null(attr(terms, "offset"))) fail("the formula may not have an offset")
  y <- as_classes(stats::model.response(frame))
  x <- design_matrix(terms, frame, contrasts)
  rows <- new_rows(x, design_columns(terms, frame, x), y, names(frame)[1],
    weights = stats::model.weights(frame)
  )
  fit_rows(rows, model, library_options(list(...), "fit"), call, list(
    terms = terms, frame = frame, y = y, na.action = attr(frame, "na.action"),
    xlevels = stats::.getXlevels(terms, frame), contrasts = attr(x, "contrasts")
  ))
}

linclass.default <- function(x, y, model = "logistic", ..., weights = NULL, subset = NULL,
                             na.action = getOption("na.action", "na.omit")) {
  call <- match.call()
  x <- as_features(x)
  if (NCOL(y) != 1) fail("the response must be one column of classes")
  if (NROW(y) != nrow(x)) fail(sprintf("there are %d rows but %d labels", nrow(x), NROW(y)))
  # A frame of row numbers stands in for the matrix, which may be sparse.
  row <- stats::setNames(replace(seq_len(nrow(x)), incomplete_rows(x), NA), rownames(x))
  frame <- do.call(model.frame, list(row ~ y,
    data = list(row = row, y = y), weights = weights, subset = subset, na.action = na.action
  ))
  if (anyNA(frame$row)) fail("the features have missing values")
  if (!identical(unname(frame$row), seq_len(nrow(x)))) x <- x[frame$row, , drop = FALSE]
  y <- as_classes(frame$y)
  named <- all(nzchar(colnames(x))) && !anyNA(colnames(x)) && !anyDuplicated(colnames(x))
  columns <- if (named) numeric_columns(colnames(x))
  rows <- new_rows(x, columns, y, weights = stats::model.weights(frame))
  fit_rows(rows, model, library_options(list(...), "fit"), call,
    list(x = x, y = y, na.action = attr(frame, "na.action")),
    row_names = rownames(frame)
  )
}

linclass.character <- function(x, model = "logistic", ...) {
  fit_rows(one_path(x, "x"), model, library_options(list(...), c("fit", "file")), match.call())
}

fit_rows <- function(rows, model, options, call, training = NULL,
                     row_names = rownames(training$frame)) {
  call[[1]] <- quote(linclass)
  # The library's warnings wait for the status, which they explain.
  warnings <- character()
  answer <- withCallingHandlers(
    ask("fit", rows = rows, model = one_string(model, "model"), options = options),
    linclass_warning = function(condition) {
      warnings <<- c(warnings, conditionMessage(condition))
      invokeRestart("muffleWarning")
    }
  )
  report <- answer$report
  if (is.null(answer$stored)) fail_without_solution(report, warnings, row_names, call)
  object <- new_linclass(answer, c(list(call = call), training))
  if (!is.null(object$terms) && is.null(report[["basis"]]) && !is.null(object$coefficients)) {
    colnames(object$coefficients)[-1] <- colnames(rows$x) # with R's backticks
  }
  warn_of_status(report$status, warnings, call)
  object
}

explanation <- function(status, warnings) {
  paste(c(sprintf("the status is '%s'", status), warnings), collapse = "\n  ")
}

fail_without_solution <- function(report, warnings, row_names, call) {
  certificate <- Find(Negate(is.null), lapply(c(list(report), report$parts), `[[`, "certificate"))
  certificate$row_names <- row_names[certificate$rows]
  fail(explanation(report$status, warnings), "linclass_no_solution",
    status = report$status, certificate = certificate, report = report, call = call
  )
}

warn_of_status <- function(status, warnings, call) {
  if (status == "optimal") {
    for (text in warnings) warn(text, call = call)
  } else {
    warn(explanation(status, warnings), paste0("linclass_", status), call = call)
  }
}

score_names <- function(classes, rule) {
  if (length(classes) == 2) return(classes[2])
  if (rule != "ovo") return(classes)
  utils::combn(classes, 2, function(pair) paste(pair[2], "vs", pair[1]))
}

new_linclass <- function(answer, training = NULL) {
  stored <- answer$stored
  scores <- score_names(stored$classes, stored$rule)
  coefficients <- answer$coefficients
  if (!is.null(coefficients)) {
    names <- answer$weight_names %||% sprintf("x%d", seq_len(nrow(coefficients) - 1))
    coefficients <- t(coefficients)
    dimnames(coefficients) <- list(scores, c("(Intercept)", names))
  }
  in_columns <- function(key) lapply(stored$columns, `[[`, key)
  structure(class = "linclass", c(training, list(
    model = stored$model, status = stored$status, solver = stored$solver,
    objective = stored$objective, gap = stored[["gap"]], row_count = stored$rows,
    classes = stored$classes, scores = scores, coefficients = coefficients,
    label = stored[["label"]], features = stored$features, feature_count = stored$feature_count,
    columns = stats::setNames(in_columns("levels"), unlist(in_columns("name"))),
    fills = in_columns("fill"), report = answer$report, text = answer$text, handle = answer$handle
  )))
}

read_linclass <- function(file) new_linclass(ask("load", path = one_path(file, "file")))

write_linclass <- function(object, file) {
  ask("save", handle = object$handle, path = one_path(file, "file"))
  invisible(object)
}
