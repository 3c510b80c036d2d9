/* The stop flag ends a read, also where no signal comes to wake it. */
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../support/files.h"

enum { HANG_SECONDS = 60, WAIT_MICROSECONDS = 20000 };

static void raise_on_message(void *flag, lc_message_kind kind, const char *message) {
    (void)kind;
    (void)message;
    *(sig_atomic_t *)flag = 1;
}

static void assert_stops(const char *path, sig_atomic_t *flag) {
    lc_error error;
    lc_options *options = options_of("");
    lc_options_stop_on(options, flag);
    lc_options_listen(options, raise_on_message, flag);
    assert_null(lc_data_read(path, options, &error));
    assert_int_equal(error.code, LC_ERROR_INTERRUPTED);
    lc_options_free(options);
}

/* First the pipe has no writer, and then one that writes nothing. */
static void test_silent_pipe(void **state) {
    (void)state;
    const test_file file = file_of("", 0);
    remove_file(&file);
    assert_int_equal(mkfifo(file.path, S_IRUSR | S_IWUSR), 0);
    sig_atomic_t *flag =
        mmap(NULL, sizeof *flag, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(flag != MAP_FAILED);
    for (int writers = 0; writers < 2; writers++) {
        const int writer = writers ? open(file.path, O_RDWR | O_CLOEXEC) : -1;
        *flag = 0;
        const pid_t child = fork();
        if (!child) {
            usleep(WAIT_MICROSECONDS);
            *flag = 1;
            _exit(0);
        }
        assert_stops(file.path, flag);
        assert_int_equal(waitpid(child, NULL, 0), child);
        if (writer >= 0)
            close(writer);
    }
    remove_file(&file);
}

/* Each file draws a note after its last byte is read: at its header, and as it is encoded. */
static void test_after_last_byte(void **state) {
    (void)state;
    static const char *const texts[] = {"Title\nx,c\n1,a\n2,b\n", "x,k,c\n1,u,a\n2,u,b\n"};
    for (size_t i = 0; i < LC_COUNT(texts); i++) {
        const test_file file = file_of(texts[i], strlen(texts[i]));
        sig_atomic_t flag = 0;
        assert_stops(file.path, &flag);
        remove_file(&file);
    }
}

int main(void) {
    alarm(HANG_SECONDS);
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_silent_pipe),
                                       cmocka_unit_test(test_after_last_byte)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
