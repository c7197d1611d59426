namespace Shop
{
    public partial class Search
    {
        protected global::System.Web.UI.WebControls.TextBox Words;
        protected global::System.Web.UI.WebControls.Label Heading;
    }
}
