/* What recorded results cannot show: ranges, causes, messages, limits and round trips. */
#include "tests/unit/unit.h"

#include <openssl/pem.h>
#include <string.h>
#include <zlib.h>

#include "base/codec.h"
#include "lang/functions/functions.h"
#include "lang/print.h"
#include "tests/unit/support/language.h"

static const Value *good(Arena *arena, const char *text)
{
    Diags diags = {.arena = arena};
    const Value *value = language_eval(arena, &diags, text);
    if (diags_failed(&diags))
        fail_msg("%s: %s", text, language_first_error(arena, &diags));
    return value;
}

static const char *error_of(Arena *arena, const char *text)
{
    Diags diags = {.arena = arena};
    language_eval(arena, &diags, text);
    return language_first_error(arena, &diags);
}

static void values_that_pass_through_keep_their_place(void **state)
{
    static const char *const calls[] = {
        "lookup({a = \"here\"}, \"a\")",
        "lookup({}, \"a\", \"here\")",
        "merge({a = 1}, {a = \"here\"}).a",
        "concat([1], [\"here\"])[1]",
        "flatten([[[\"here\"]]])[0]",
        "coalesce(\"\", \"here\")",
        "compact([\"\", \"here\"])[0]",
        "distinct([\"here\"])[0]",
        "element([\"here\"], 7)",
        "keys({\"here\" = 1})[0]",
        "one(toset([\"here\"]))",
        "sort([\"z\", \"here\"])[0]",
        "trimspace(\"here\")",
        "values(zipmap([1], [\"here\"]))[0]",
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        assert_string_equal(range_text(*state, good(*state, calls[i])->range), "\"here\"");
    assert_string_equal(range_text(*state, good(*state, "upper(\"a\")")->range), "upper(\"a\")");
}

static void an_unknown_result_has_the_strongest_cause(void **state)
{
    static const char *const calls[] = {
        "format(\"%s%s\", pending.string, missing.string)",
        "concat(pending.list, missing.list)",
        "join(pending.string, [missing.string])",
        "lookup(missing.map, pending.string)",
        "merge(missing.bool ? {a = 1} : {a = 2}, {b = pending.string})",
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        assert_int_equal(good(*state, calls[i])->unknown->cause, UNKNOWN_MISSING);
    assert_int_equal(good(*state, "upper(failed.list)")->unknown->cause, UNKNOWN_FAILED);
}

static void an_open_object_may_have_more_than_it_lists(void **state)
{
    assert_true(value_is_known(good(*state, "lookup(resource, \"name\", 0)")));
    assert_non_null(good(*state, "lookup(resource, \"id\", 0)")->unknown);
    assert_non_null(good(*state, "keys(resource)")->unknown);
    assert_non_null(good(*state, "merge(resource, {a = 1}).id")->unknown);
}

static void no_message_quotes_a_secret(void **state)
{
    static const char *const calls[] = {
        "base64decode(%s)",  "cidrhost(%s, 1)",   "file(%s)",         "jsondecode(%s)",
        "lookup({}, %s)",    "parseint(%s, 10)",  "regex(\"z\", %s)", "regex(%s, \"\")",
        "timecmp(%s, \"\")", "tonumber(%s)",      "yamldecode(%s)",   "formatdate(\"\", %s)",
        "format(%s)",        "uuidv5(%s, \"a\")",
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const char *text = text_replace(*state, calls[i], "%s", "sensitive(\"[hunter%\")");
        const char *error = error_of(*state, text);
        assert_true(*error);
        assert_false(text_contains(error, "hunter"));
    }
}

static void errors_say_what_is_wrong(void **state)
{
    assert_contains(error_of(*state, "substr(\"a\", 1)"), "takes 3 arguments");
    assert_contains(error_of(*state, "cidrhost(\"10.0.0.0\", 1)"), "\"10.0.0.0\" is not");
    assert_contains(error_of(*state, "regex(\"a(?=b)\", \"\")"), "lookaround");
    assert_contains(error_of(*state, "file(\"/dev/zero\")"), "not a regular file");
    assert_string_equal(function_suggest("jsonencod"), "jsonencode");
}

static void a_missing_argument_is_blamed_on_the_closing_parenthesis(void **state)
{
    Diags diags = {.arena = *state};
    language_eval(*state, &diags, "substr(\n\"a\",\n1\n)");
    assert_string_equal(range_text(*state, diags.list.items[0]->range), ")");
}

static void no_call_outruns_the_budget(void **state)
{
    static const char *const calls[] = {
        "setproduct(range(1000), range(1000), range(1000))",
        "format(\"%.900000000f\", 1 / 3)",
        "indent(9000000000000, \"a\\nb\")",
    };
    const char *refusal = error_of(*state, calls[0]);
    assert_true(*refusal);
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        assert_string_equal(error_of(*state, text_format(*state, "can(%s)", calls[i])), refusal);

    Buf yaml = {.arena = *state};
    buf_add(&yaml, "a0: &a0 [x, x]\\n");
    for (int i = 1; i < 60; i++)
        buf_printf(&yaml, "a%d: &a%d [*a%d, *a%d]\\n", i, i, i - 1, i - 1);
    assert_true(*error_of(*state, text_format(*state, "yamldecode(\"%s\")", yaml.data)));
}

static void finding_among_many_agrees_with_equality(void **state)
{
    const char *const *const kinds[] = {
        WORDS("0", "-0", "1", "1.0", "0.1", "pow(0.1, 1)", "1 / 3", "1e30", "pow(10, 30)",
              "1267650600228229401496703205376", "pow(2, 100)", "1e15", "1e15 + 1", "1 / 0",
              "-1 / 0", "tonumber(null)"),
        WORDS("\"\"", "\"~\"", "\"a\"", "\"\\u0000\"", "\"\\\\x00\"", "tostring(null)"),
        WORDS("tolist([\"a\", \"b\"])", "tolist([\"a\\\";\\\"b\"])", "compact([])"),
        WORDS("tomap({a = 1})", "tomap({b = 1})", "tomap({a = 1, b = 1})"),
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Strings values = strings_from(*state, kinds[i]);
        const char *all = strings_join(*state, &values, ", ");
        const char *check = text_format(
            *state,
            "alltrue(flatten([for a in [%s] : [for b in [%s] : [for n in [length(distinct([a, b])),"
            " length(toset([[a], [b]])), 1 + length(setsubtract([a], [b])),"
            " 2 - length(matchkeys([1], [a], [b]))] : (n == 1) == (a == b)]]]))",
            all, all);
        assert_true(good(*state, check)->boolean);
    }
}

static void a_pattern_that_backtracks_still_gets_its_answer(void **state)
{
    static const char *const patterns[] = {"^([a-z0-9]+-?)+$", "^(a|a)*$", "(a*)*b$",
                                           "^(a+)+\\\\d"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        const char *call =
            text_format(*state, "can(regex(\"%s\", \"%sb_\"))", patterns[i],
                        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa");
        assert_false(good(*state, call)->boolean);
    }
}

static const char *random_text(Arena *arena, uint64_t *seed)
{
    static const char *const pieces[] = {"a", "é", "日", "🚀", " ", "\n", "\"", ",", "1", ":", "no"};
    Buf text = {.arena = arena};
    for (uint64_t left = unit_random(seed, 12); left; left--)
        buf_add(&text, pieces[unit_random(seed, COUNT_OF(pieces))]);
    return buf_text(&text);
}

static void decoding_undoes_encoding(void **state)
{
    static const char *const trips[] = {
        "base64decode(base64encode(%s))",
        "jsondecode(jsonencode(%s))",
        "yamldecode(yamlencode({k = [%s]})).k[0]",
        "textdecodebase64(textencodebase64(%s, \"UTF-16\"), \"UTF-16\")",
        "join(\",\", split(\",\", %s))",
        "strrev(strrev(%s))",
        "join(\"\", regexall(\"(?s).\", %s))",
    };
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        const char *text = random_text(*state, &seed);
        for (size_t i = 0; i < COUNT_OF(trips); i++) {
            const char *trip = text_replace(*state, trips[i], "%s", string_to_hcl(*state, text));
            assert_string_equal(good(*state, trip)->text, text);
        }
    }
}

static void gzip_unpacks_to_the_text(void **state)
{
    Bytes packed;
    const char *text = good(*state, "join(\"\", range(1000))")->text;
    const Value *encoded = good(*state, "base64gzip(join(\"\", range(1000)))");
    assert_true(base64_decode(*state, encoded->text, &packed));
    char plain[4096] = "";
    z_stream stream = {(Bytef *)packed.data, (uInt)packed.length, 0, (Bytef *)plain, sizeof plain};
    assert_int_equal(inflateInit2(&stream, MAX_WBITS + 16), Z_OK);
    assert_int_equal(inflate(&stream, Z_FINISH), Z_STREAM_END);
    inflateEnd(&stream);
    assert_string_equal(plain, text);
}

static void rsadecrypt_undoes_what_a_key_encrypted(void **state)
{
    EVP_PKEY *key = EVP_RSA_gen(1024);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new(key, NULL);
    unsigned char cipher[128];
    size_t length = sizeof cipher;
    assert_int_equal(EVP_PKEY_encrypt_init(context), 1);
    assert_int_equal(EVP_PKEY_encrypt(context, cipher, &length, (const unsigned char *)"hi", 2), 1);
    BIO *out = BIO_new(BIO_s_mem());
    char *pem = NULL;
    PEM_write_bio_PrivateKey(out, key, NULL, NULL, 0, NULL, NULL);
    size_t size = (size_t)BIO_get_mem_data(out, &pem);
    const char *call = text_format(*state, "rsadecrypt(\"%s\", %s)",
                                   base64_encode(*state, (Bytes){(char *)cipher, length}),
                                   string_to_hcl(*state, text_copy_n(*state, pem, size)));
    BIO_free(out);
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
    assert_string_equal(good(*state, call)->text, "hi");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(values_that_pass_through_keep_their_place),
        UNIT(an_unknown_result_has_the_strongest_cause),
        UNIT(an_open_object_may_have_more_than_it_lists),
        UNIT(no_message_quotes_a_secret),
        UNIT(errors_say_what_is_wrong),
        UNIT(a_missing_argument_is_blamed_on_the_closing_parenthesis),
        UNIT(no_call_outruns_the_budget),
        UNIT(finding_among_many_agrees_with_equality),
        UNIT(a_pattern_that_backtracks_still_gets_its_answer),
        UNIT(decoding_undoes_encoding),
        UNIT(gzip_unpacks_to_the_text),
        UNIT(rsadecrypt_undoes_what_a_key_encrypted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
