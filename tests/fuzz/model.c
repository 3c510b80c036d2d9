/* A model file is refused with a message, or else can read rows. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char rows[] = "x,k,c\n1,u,a\n2,v,b\n";
    const fuzz_file file = fuzz_file_of(bytes, size);
    const fuzz_file table = fuzz_file_of((const uint8_t *)rows, sizeof rows - 1);
    lc_error error = {0};
    lc_model *model = lc_model_load(file.path, &error);
    lc_data *data = model ? lc_data_read_for(model, table.path, NULL, NULL, &error) : NULL;
    require(data || has_message(&error));
    if (data)
        require_sound(data, false);
    lc_data_free(data);
    lc_model_free(model);
    close(file.descriptor);
    close(table.descriptor);
    return 0;
}
