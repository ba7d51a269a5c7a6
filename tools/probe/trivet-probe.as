dnl The source of trivet-probe, for autom4te --language=m4sh. The search itself
dnl is the shell text of the macros in m4/; only the command line is here.
m4_define([AC_DEFUN])
m4_define([_TRIVET_PARTS], [facts, text, search, target, cuda-places, cuda-toolkit,
  cuda-components, cuda-archs, cuda-nvcc, opencl-places, opencl-layers])
m4_foreach([part], [_TRIVET_PARTS], [m4_include([m4/trivet-]part[.m4])])

m4_define([_trivet_probe_sh], [
trivet_probe_help () {
  cat <<'HELP'
Usage: trivet-probe cuda   [--root DIR] [--min-version X.Y] [--components LIST] [--archs LIST]
       trivet-probe opencl [--root DIR] [--min-version X.Y]

Finds a toolkit that builds a program with $CC, and prints shell assignments.
Otherwise says what is wrong with each candidate, and exits with status 1.

  --root DIR          use the install in DIR and no other
  --min-version X.Y   pass over older ones
  --components LIST   the parts needed, like nvcc,cublas,cufft (default: nvcc,cudart)
  --archs LIST        GPU architectures, like 80,90, or present, or ptx
                      (default: one of each family)
  --json              print one JSON object
  --verbose           show every command that was run
  --help, --version

See trivet-probe(1).
HELP
}

trivet_probe_usage_error () {
  printf 'trivet-probe: %s\nTry trivet-probe --help.\n' "$1" >&2
  exit 2
}

trivet_probe_set_option () {
  case $1 in
    --root) probe_root=$2 ;;
    --min-version) probe_version=$2 ;;
    --components) probe_components=$probe_components,$2 ;;
    --archs) probe_archs=$2 ;;
    *) trivet_probe_usage_error "the option '$1' is unknown, or takes no value" ;;
  esac
}

trivet_probe_read_arguments () {
  probe_kind='' probe_root='' probe_version='' probe_components='' probe_archs=''
  probe_json=no probe_verbose=no
  while test $# -gt 0; do
    case $1 in
      -h | --help) trivet_probe_help && exit ;;
      --version) echo 'trivet-probe @PACKAGE_VERSION@' && exit ;;
      --json) probe_json=yes ;;
      --verbose) probe_verbose=yes ;;
      --root | --min-version | --components | --archs)
        case ${2---} in --*) trivet_probe_usage_error "$1 needs a value" ;; esac
        trivet_probe_set_option "$1" "$2"
        shift ;;
      -*) trivet_probe_set_option "${1%%=*}" "${1#*=}" ;;
      *)
        test -z "$probe_kind" ||
          trivet_probe_usage_error "'$1' is one word too many; quote a list or a path that holds blanks"
        probe_kind=$(trivet_lower "$(trivet_trim "$1")") ;;
    esac
    shift
  done
  case $probe_kind in
    cuda) ;;
    opencl) test -z "$probe_components$probe_archs" ||
      trivet_probe_usage_error "--components and --archs are for cuda only" ;;
    *) trivet_probe_usage_error "say what to find: cuda or opencl${probe_kind:+, not $probe_kind}" ;;
  esac
}

# "error" is what makes configure stop even where the toolkit is optional.
trivet_probe_print_json () {
  awk -v status="$probe_status" '
    function quoted(text,  i, c, out) {
      for (i = 1; i <= length(text); i++) {
        c = substr(text, i, 1)
        out = out (c in escape ? escape[c] : c)
      }
      return "\"" out "\""
    }
    BEGIN {
      for (i = 1; i < 32; i++) escape[sprintf("%c", i)] = sprintf("\\u%04x", i)
      escape["\""] = "\\\""; escape["\\"] = "\\\\"
      printf "{\n  \"found\": %s,\n", (status == 0 ? "true" : "false")
      printf "  \"error\": %s,\n", (status == 2 ? "true" : "false")
    }
    FILENAME ~ /answer$/ {
      at = index($0, "=")
      printf "  %s: %s,\n", quoted(substr($0, 1, at - 1)), quoted(substr($0, at + 1))
      next
    }
    { report = report $0 "\n" }
    END { printf "  \"report\": %s\n}\n", quoted(report) }
  ' "$probe_scratch/answer" "$probe_scratch/report"
}

trivet_probe_main () {
  trivet_probe_read_arguments "$@"
  probe_scratch=$(mktemp -d "${TMPDIR:-/tmp}/trivet-probe.XXXXXX") || exit 2
  trap 'rm -rf "$probe_scratch"' EXIT
  trap 'exit 1' HUP INT PIPE TERM

  trivet_search "$probe_kind" "$probe_scratch" "$probe_root" "$probe_version" \
    "$probe_components" "$probe_archs"
  probe_status=$?
  test $probe_verbose = no || cat "$probe_scratch/log" >&2
  if test $probe_status -ne 0; then
    : >"$probe_scratch/answer"
    echo "trivet-probe: found no usable $(echo "$probe_kind" | sed 's/cuda/CUDA/; s/opencl/OpenCL/')" >&2
  fi
  cat "$probe_scratch/report" >&2
  if test $probe_json = yes; then
    trivet_probe_print_json || exit 2
  else
    trivet_answer_as_shell "$probe_scratch/answer" || exit 2
  fi
  test $probe_status -eq 0
}

trivet_probe_main "$@"
])

AS_INIT[]dnl
[# Trivet's own code begins here. SPDX-License-Identifier: MIT]
m4_foreach([part], [_TRIVET_PARTS], [m4_defn([_trivet_]m4_translit(part, -, _)[_sh])])dnl
m4_defn([_trivet_probe_sh])dnl
