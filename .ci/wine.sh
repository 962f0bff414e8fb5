# Sourced by the judges that need Windows CPython. Debian 12's Wine cannot load IronCalc.
source "$(dirname "$0")/debian13.sh"

# Wine takes its code pages from the locale. Python there needs pipes for its standard streams, and
# the C runtime that comes with it.
wine() {
  inside LANG=en_US.UTF-8 XDG_RUNTIME_DIR=/tmp WINEDEBUG=-all \
    WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml=;winedbg.exe=d" \
    /usr/lib/wine/wine64 "$@" </dev/null 2>&1 | cat
}

windows_python() { wine 'C:\venv\Scripts\python.exe' "$@"; }

need_packages wine wine64 locales
if [ ! -d "$debian/root/.wine/drive_c/venv" ]; then
  inside localedef -i en_US -f UTF-8 en_US.UTF-8
  micromamba create -q -y -r "$debian/work/mamba" -p "$debian/work/windows" \
    --platform win-64 -c conda-forge python=3.11
  wine wineboot --init
  wine /work/windows/python.exe -m venv 'C:\venv'
fi

install_for_windows() {
  # pip picks dependencies for the system that it runs on, so those for Windows alone are named.
  fetch_wheels --platform win_amd64 --python-version 3.11 pywin32 colorama
  install_wheels windows_python -m pip
}
if_xlife_changed install_for_windows
