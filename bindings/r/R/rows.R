# R's data as the library's rows: a list of the matrix `x`, its columns' names and levels, and
# perhaps classes and weights. A file's rows are just its path.

as_features <- function(x) {
  if (isS4(x) && inherits(x, "dgCMatrix")) {
    loadNamespace("Matrix") # for its methods, after readRDS
    return(x)
  }
  if (is.data.frame(x) || (is.atomic(x) && is.vector(x))) x <- as.matrix(x)
  if (!is.matrix(x) || !(is.numeric(x) || is.logical(x))) {
    fail("the features must be a numeric matrix or a dgCMatrix; for factors, use a formula")
  }
  if (!is.double(x)) storage.mode(x) <- "double"
  x
}

incomplete_rows <- function(x) {
  if (isS4(x)) seq_len(nrow(x)) %in% (x@i[is.na(x@x)] + 1) else rowSums(is.na(x)) > 0
}

as_classes <- function(y) {
  if (is.null(y) || NCOL(y) != 1) fail("the response must be one column of classes")
  if (anyNA(y)) fail("the response has missing values")
  if (is.numeric(y) && any(y != round(y))) {
    fail("the response has fractions; if they do name classes, wrap it in factor()")
  }
  factor(y)
}

# `columns` has an element for each column, by name: its levels, or NULL if it is numeric.
new_rows <- function(x, columns = NULL, y = NULL, label = NULL, weights = NULL) {
  if (!is.null(weights) && !is.numeric(weights)) fail("'weights' must be numeric")
  if (anyNA(levels(y))) fail("a class is named NA")
  if (!is.null(y) && length(y) != nrow(x)) {
    fail(sprintf("there are %d rows but %d labels", nrow(x), length(y)))
  }
  if (!is.null(weights) && length(weights) != nrow(x)) {
    fail(sprintf("there are %d rows but %d weights", nrow(x), length(weights)))
  }
  list(
    x = x, columns = names(columns), level_counts = lengths(columns),
    levels = unlist(columns, use.names = FALSE), label = label,
    codes = if (!is.null(y)) as.integer(y) - 1L, classes = levels(y),
    weights = if (!is.null(weights)) as.double(weights)
  )
}

numeric_columns <- function(names) stats::setNames(vector("list", length(names)), names)

# The library has a bias of its own, so the column of ones goes.
design_matrix <- function(terms, frame, contrasts = NULL) {
  full <- stats::model.matrix(terms, frame, contrasts)
  x <- full[, -1, drop = FALSE]
  attr(x, "assign") <- attr(full, "assign")[-1]
  attr(x, "contrasts") <- attr(full, "contrasts")
  x
}

# A plain variable keeps its name, and a factor with treatment contrasts its levels, so that the
# program can read them from a file. Any other term is its columns of the design matrix.
design_columns <- function(terms, frame, x) {
  factors <- attr(terms, "factors")
  columns_of <- function(term) {
    made <- colnames(x)[attr(x, "assign") == term]
    used <- which(factors[, term] > 0)
    if (length(used) > 1) return(numeric_columns(made))
    name <- names(frame)[used]
    value <- frame[[used]]
    if (identical(attr(x, "contrasts")[[name]], "contr.treatment")) {
      levels <- if (is.logical(value)) c("FALSE", "TRUE") else levels(as.factor(value))
      if (length(levels) == length(made) + 1 && !anyNA(levels)) {
        return(stats::setNames(list(levels), name))
      }
    }
    numeric_columns(if (identical(made, rownames(factors)[used])) name else made)
  }
  do.call(c, lapply(seq_along(attr(terms, "term.labels")), columns_of))
}

# A data frame's columns, encoded as a model file says.
encode_columns <- function(columns, fills, data) {
  absent <- setdiff(names(columns), names(data))
  if (length(absent)) fail(sprintf("the data lack the column '%s'", absent[1]))
  encode <- function(name, levels, fill) {
    value <- data[[name]]
    if (is.null(levels)) {
      if (!is.numeric(value) && !is.logical(value)) fail(sprintf("'%s' must be numeric", name))
      return(replace(as.double(value), is.na(value), fill %||% NA))
    }
    codes <- match_levels(value, levels)
    unknown <- as.character(value[is.na(codes) & !is.na(value)])
    if (length(unknown)) fail(sprintf("'%s' has the new level '%s'", name, unknown[1]))
    outer(codes, seq_along(levels)[-1], "==") + 0
  }
  x <- do.call(cbind, Map(encode, names(columns), columns, fills))
  rownames(x) <- rownames(data)
  x
}

# R may have read a file's "01" or "1.0" as the number 1.
match_levels <- function(value, levels) {
  if (is.numeric(value)) levels <- suppressWarnings(as.numeric(levels))
  if (is.logical(value)) levels <- as.logical(levels)
  replace(match(value, levels), is.na(value), NA)
}

# The model's features for each row of `data`, with NA where a value is missing.
features_for <- function(object, data) {
  if (!is.null(object$terms)) {
    terms <- stats::delete.response(object$terms)
    if (is.matrix(data)) data <- as.data.frame(data)
    frame <- model.frame(terms, data, na.action = stats::na.pass, xlev = object$xlevels)
    stats::.checkMFClasses(attr(terms, "dataClasses"), frame)
    return(design_matrix(terms, frame, object$contrasts))
  }
  if (is.data.frame(data) && length(object$columns)) {
    return(encode_columns(object$columns, object$fills, data))
  }
  if (is.atomic(data) && is.vector(data) && object$feature_count > 1) data <- t(data)
  x <- as_features(data)
  if (!is.null(colnames(x)) && !is.null(object$features) &&
    !identical(colnames(x), object$features)) {
    absent <- setdiff(object$features, colnames(x))
    if (length(absent)) fail(sprintf("the data lack the column '%s'", absent[1]))
    x <- x[, object$features, drop = FALSE]
  }
  if (ncol(x) != object$feature_count) {
    fail(sprintf("the model has %d features, but the data have %d", object$feature_count, ncol(x)))
  }
  x
}

training_features <- function(object) {
  if (!is.null(object$terms)) return(design_matrix(object$terms, object$frame, object$contrasts))
  as_features(object[["x"]] %||% fail("a model from a file keeps no rows, so it needs new data"))
}

is_path <- function(data) is.character(data) && is.null(dim(data))
