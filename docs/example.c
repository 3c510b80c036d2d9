/* cc example.c $(pkg-config --cflags --libs linclass) */
#include <linclass.h>
#include <stdio.h>

int main(void) {
    const double x[] = {0, 0, 1, 0, 0, 1, 3, 3, 4, 3, 3, 4}; /* six rows of two features */
    const double labels[] = {0, 0, 0, 1, 1, 1};
    size_t predicted[6];
    lc_error error;

    lc_options *options = lc_options_new(&error);
    lc_data *data = lc_data_from_dense(6, 2, x, labels, NULL, &error);
    const bool ready = options && data && lc_options_set(options, "C", "10", &error);
    lc_model *model = ready ? lc_fit("svm", data, options, &error) : NULL;
    const bool done = model && lc_predict(model, data, predicted, &error);

    if (done) {
        const double *w = lc_model_weights(model, 0);
        printf("%s: b = %g, w = (%g, %g)\n", lc_status_name(lc_model_status(model)),
               lc_model_bias(model, 0), w[0], w[1]);
        printf("the last row is of class %s\n", lc_model_class_name(model, predicted[5]));
    } else {
        (void)fprintf(stderr, "%s\n", error.message);
    }
    lc_model_free(model);
    lc_data_free(data);
    lc_options_free(options);
    return done ? 0 : 1;
}
