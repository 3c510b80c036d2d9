# Usage: Rscript iris_svm.R iris.csv TOLERANCE. Prints the bias, then the weights.
library(e1071)
arguments <- commandArgs(trailingOnly = TRUE)
iris <- read.csv(arguments[1])
two <- iris[iris$Species != "virginica", ]
model <- svm(as.matrix(two[, 1:4]), factor(two$Species), kernel = "linear", cost = 1,
             scale = FALSE, tolerance = as.numeric(arguments[2]))
# libsvm scores the first row's class, setosa, as positive.
cat(sprintf("%.17g", c(model$rho, -t(model$coefs) %*% model$SV)), "\n")
