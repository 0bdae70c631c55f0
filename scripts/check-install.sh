# To build a git URL, npm runs a second install in a temporary clone. Under --global that one is global too, and
# puts a link to the clone in the package's place. npm would then delete the clone, and report success.
if [ -n "$_PACOTE_NO_PREPARE_" ] && [ "$npm_config_global" = true ] && [ "$npm_config_install_links" != true ]; then
  echo "To install Riplog globally from a git URL, add --install-links." >&2
  exit 1
fi
